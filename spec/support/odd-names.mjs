/** Names that would break a view, or run as code, if they were not kept as text. */
export const ODD_NAMES = [
  'hp < 5 & "low"',
  '<img src=x onerror=alert(1)></text></svg>',
  'two\nlines',
  '\u001b[31mred\u0007',
  '"]; click n1 call alert() %% `**x**` #35; $$x$$ fa:fa-car',
  `"); throw 1; // \${a} */`,
  'end',
  '巡回 🐺 שלום',
  '\ud800\u202e\uffff',
];
