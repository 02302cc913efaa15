# build-aux/translations makes the template: xgettext cannot read Rust.
i18n.gettext(meson.project_name())
