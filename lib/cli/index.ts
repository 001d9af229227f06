#!/usr/bin/env node
import { createRequire } from 'node:module';
import { runCommand } from './commands.js';

const { version } = createRequire(import.meta.url)('tickwood/package.json') as { version: string };

process.exitCode = await runCommand(process.argv.slice(2), version);
