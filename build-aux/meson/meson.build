cargo = find_program('cargo')
profile = get_option('buildtype') == 'debug' ? 'debug' : 'release'

programs = ['parlour-mines', 'parlour-backgammon', 'parlour-cli']
cargo_options = ['--package=parlour', '--package=parlour-cli']
if get_option('server')
  programs += 'parlour-scores'
  cargo_options += '--package=score-server'
endif
if modern
  cargo_options += '--features=parlour/modern'
endif

custom_target(
  'programs',
  output: programs,
  # With Meson's own `env:`, Cargo's progress would stay hidden until the end.
  command: [
    find_program('env'),
    'PARLOUR_LOCALEDIR=' + (get_option('prefix') / get_option('localedir')),
    'PARLOUR_HOMEPAGE=' + get_option('homepage'),
    'PARLOUR_BUG_TRACKER=' + get_option('bug_tracker'),
    'PARLOUR_SCORE_SERVER=' + get_option('score_server'),
    find_program('cargo-build'),
    cargo,
    meson.project_source_root(),
    '@OUTDIR@',
    profile,
    ' '.join(programs),
    cargo_options,
  ],
  # Only Cargo knows whether anything changed.
  build_always_stale: true,
  build_by_default: true,
  console: true,
  install: true,
  install_dir: get_option('bindir'),
)

meson.add_dist_script(find_program('vendor'), cargo)
validate_desktop_file = find_program('validate-desktop-file')
validate_metainfo = find_program('validate-metainfo')

test(
  'Meson and Cargo agree on the version',
  find_program('grep'),
  args: ['-Fx', 'version = "@0@"'.format(meson.project_version()), files('../../Cargo.toml')],
)
