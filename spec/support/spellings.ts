/** Ways in which people save the same text. */
export const SPELLINGS = {
  clean: (text) => text,
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  tabs: (text) => text.replaceAll('  ', '\t'),
  'trailing spaces': (text) => text.replace(/$/gm, '  '),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n\n')}\n`,
  'no final newline': (text) => text.trimEnd(),
};

export const BT_SPELLINGS = {
  ...SPELLINGS,
  'comments with brackets': (text) => text.replace(/$/gm, ' # > ? /2/ \\\\ ! < :not an import'),
};

export const JSON_SPELLINGS = {
  ...SPELLINGS,
  comments: (text) => `/* { [ */${text.replace(/$/gm, ' // ] }')}`,
  'trailing commas': (text) => text.replace(/(["\]}])(\s*\n\s*[\]}])/g, '$1,$2'),
};
