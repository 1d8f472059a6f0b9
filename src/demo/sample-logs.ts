const RED = '\x1b[31;1m';
const GREEN = '\x1b[32;1m';
const RESET = '\x1b[0;m';

function section(name: string, lines: string[]): string[] {
  const [heading, ...rest] = lines;
  return [`section_start:1700000000:${name}\r\x1b[0K${heading}`, ...rest, `section_end:1700000060:${name}\r\x1b[0K`];
}

/** A trace as GitLab's runner writes it, of a job whose one command failed. */
export function failedTrace(command: string, output: string): string {
  return [
    'Running with gitlab-runner 18.6.0',
    ...section('get_sources', [
      'Getting source from Git repository',
      'Checking out 5f0c2d1e as detached HEAD (ref is main)...',
    ]),
    ...section('step_script', [
      'Executing "step_script" stage of the job script',
      `${GREEN}$ ${command}${RESET}`,
      output,
    ]),
    ...section('cleanup_file_variables', ['Cleaning up project directory and file based variables']),
    `${RED}ERROR: Job failed: exit code 1${RESET}\n`,
  ].join('\n');
}

export const FAILING_SPEC = failedTrace(
  'bundle exec rspec',
  `..........F.......

Failures:

  1) User#display_name falls back to the username
     Failure/Error: expect(user.display_name).to eq('guest')

       expected: "guest"
            got: nil
     # ./spec/models/user_spec.rb:42:in 'block (3 levels) in <top (required)>'

Finished in 41.2 seconds (files took 6.1 seconds to load)
18 examples, 1 failure

Failed examples:

rspec ./spec/models/user_spec.rb:40 # User#display_name falls back to the username`,
);

export const FULL_DISK = failedTrace(
  'tar -xzf vendor.tar.gz',
  `tar: vendor/assets/fonts.bin: Cannot write: No space left on device
tar: Exiting with failure status due to previous errors`,
);
