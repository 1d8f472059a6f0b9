import { type Command, Option } from 'commander';
import { wholeNumber } from './arguments.js';

const fileOption = () => new Option('--file <path>', 'the quarantine file, if not the nearest rca-quarantine.yml');
const junitOption = (description: string) => new Option('--junit <glob...>', description).makeOptionMandatory();

export function registerQuarantineCommands(program: Command): void {
  const quarantine = program.command('quarantine').description('keep known flaky tests from failing a job');
  quarantine
    .command('add')
    .description("list a report's failing tests with their errors, or renew their entries")
    .addOption(junitOption('the JUnit report of a run in which the test flaked; all of them, if it wrote several'))
    .requiredOption('--issue <url>', 'the issue in which the test is being fixed')
    .option('--test <id...>', 'only this test')
    .option('--owner <name>', 'who fixes it; by default, you')
    .option('--expires <date>', 'the last day on which it is excused; by default, in 30 days')
    .addOption(fileOption())
    .action(async (options) => (await import('./quarantine/add.js')).add(options));
  quarantine
    .command('list')
    .description('show the quarantined tests')
    .option('--json', 'print one line of JSON per entry')
    .addOption(fileOption())
    .action(async (options) => (await import('./quarantine/list.js')).list(options));
  quarantine
    .command('run')
    .description("run the tests, and exit with 0 if their only failures are listed, or else with the command's code")
    .usage('--junit <glob> [options] -- <command...>')
    .argument('<command...>', 'the test command, after --')
    .addOption(junitOption('the JUnit reports that the command writes, in quotes'))
    .option('--excused-code <code>', 'exit with this code, not 0, when failures were excused', wholeNumber(3, 255))
    .option('--failure-code <code>', "the command's exit code when tests fail", wholeNumber(1, 125), 1)
    .addOption(fileOption())
    .action(async (command, options) => (await import('./quarantine/run.js')).run(command, options));
  quarantine
    .command('judge')
    .description("judge the runs that the CI component recorded in a job's artifacts")
    .argument('<folder>', "the job's records")
    .addOption(junitOption('the JUnit reports that the command wrote, in quotes'))
    .option('--script <path>', 'a file with the lines that the job ran')
    .addOption(fileOption())
    .action(async (folder, options) => (await import('./quarantine/judge.js')).judge(folder, options));
}
