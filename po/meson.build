# The parlour-pot target needs xgettext 0.24 or later, which reads Rust. build-aux/translations shares the options.
i18n.gettext(
  meson.project_name(),
  args: import('fs').read('xgettext-options').split(),
  data_dirs: '.',
)
