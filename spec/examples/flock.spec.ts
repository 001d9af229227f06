import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sky } from '../../examples/flock/sky.js';

test('fliers line up with their neighbours and keep out of their way', () => {
  const sky = new Sky({ x: 960, y: 540 }, 300, 1);
  const direction = ({ x, y }) => Math.atan2(y, x);
  const measureAfter = (frames) => {
    for (let frame = 0; frame < frames; frame++) sky.step(1 / 60);
    const sociable = sky.fliers.filter((flier) => flier.neighbours && !flier.isHungry);
    const mean = (value) => sociable.reduce((sum, flier) => sum + value(flier), 0) / sociable.length;
    return {
      alignment: mean(({ velocity, heading }) => Math.cos(direction(velocity) - direction(heading))),
      touching: mean(({ closestDistance }) => closestDistance < 5),
    };
  };
  const [atFirst, later] = [measureAfter(1), measureAfter(400)];
  assert.ok(atFirst.alignment < 0.2 && later.alignment > 0.7, JSON.stringify([atFirst, later]));
  assert.ok(later.touching < 0.15, JSON.stringify(later));
});

test.run();
