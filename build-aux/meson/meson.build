cargo = find_program('cargo')
profile = get_option('buildtype') == 'debug' ? 'debug' : 'release'

programs = ['parlour-mines', 'parlour-backgammon', 'parlour-cli']
packages = ['--package=parlour', '--package=parlour-cli']
tested_packages = ['--workspace']
if get_option('server')
  programs += 'parlour-scores'
  packages += '--package=score-server'
else
  tested_packages += '--exclude=score-server'
endif
features = modern ? ['--features=parlour/modern'] : []

cargo_env = [
  'PARLOUR_LOCALEDIR=' + (get_option('prefix') / get_option('localedir')),
  'PARLOUR_HOMEPAGE=' + get_option('homepage'),
  'PARLOUR_BUG_TRACKER=' + get_option('bug_tracker'),
  'PARLOUR_SCORE_SERVER=' + get_option('score_server'),
  # Stripping is for `meson install --strip`, or for the packager's own tools.
  'CARGO_PROFILE_RELEASE_STRIP=none',
]
if get_option('debug')
  cargo_env += 'CARGO_PROFILE_RELEASE_DEBUG=true'
endif
if dependency('sqlite3', version: '>= 3.37', required: get_option('system_sqlite')).found()
  cargo_env += 'LIBSQLITE3_SYS_USE_PKG_CONFIG=1'
endif

custom_target(
  'programs',
  output: programs,
  # With Meson's own `env:`, Cargo's progress would stay hidden until the end.
  command: [
    find_program('env'),
    cargo_env,
    find_program('cargo-build'),
    cargo,
    meson.project_source_root(),
    '@OUTDIR@',
    profile,
    ' '.join(programs),
    packages,
    features,
  ],
  # Only Cargo knows whether anything changed.
  build_always_stale: true,
  build_by_default: true,
  console: true,
  install: true,
  install_dir: get_option('bindir'),
)

test(
  'Rust tests',
  find_program('cargo-test'),
  args: [cargo.full_path(), meson.project_source_root(), meson.current_build_dir(), profile, tested_packages, features],
  env: cargo_env,
  suite: 'rust',
  timeout: 0,
)

meson.add_dist_script(find_program('vendor'), cargo)
validate_desktop_file = find_program('validate-desktop-file')
validate_metainfo = find_program('validate-metainfo')

test(
  'Meson and Cargo agree on the version',
  find_program('grep'),
  args: ['-Fx', 'version = "@0@"'.format(meson.project_version()), files('../../Cargo.toml')],
)
