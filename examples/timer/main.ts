// A priority tree in text, with an import, ticked twice a second in real time.
import { run, Status } from 'tickwood';
import { methodsOf } from 'tickwood/formats';
import { loadTree } from 'tickwood/node';

class Timer {
  lateEnough(seconds: number): boolean {
    return seconds >= 1.5;
  }

  earlyEnough(seconds: number): boolean {
    return seconds < 3;
  }

  act(seconds: number): Status {
    console.log(`${seconds.toFixed(1)} acting`);
    return Status.Running;
  }

  idle(seconds: number): Status {
    console.log(`${seconds.toFixed(1)} idle`);
    return Status.Success;
  }
}

const agent = loadTree(new URL('timer.bt', import.meta.url), methodsOf(Timer)).createAgent();
await run(agent, new Timer(), { interval: 500, until: () => agent.now >= 3 });
