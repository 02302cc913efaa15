project(
  'parlour',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['buildtype=release'],
)

gnome = import('gnome')
i18n = import('i18n')

base_id = 'org.parlour.Games'
games = ['Mines', 'Backgammon']
datadir = get_option('datadir')
podir = meson.project_source_root() / 'po'

gtk = dependency('gtk4', version: '>= 4.8')
adwaita = dependency('libadwaita-1', version: '>= 1.2')
# Cargo's build script runs these.
foreach tool : ['glib-compile-resources', 'glib-compile-schemas', 'msgfmt']
  find_program(tool)
endforeach

modern = get_option('modern').require(
  gtk.version().version_compare('>= 4.18') and adwaita.version().version_compare('>= 1.7'),
  error_message: 'it needs GTK 4.18 and libadwaita 1.7',
).allowed()

subdir('build-aux/meson')
subdir('data')
subdir('po')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: find_program('update-mime-database', required: false).found(),
)

summary({'Programs': programs, 'Modern widgets': modern, 'Cargo profile': profile}, bool_yn: true, list_sep: ' ')
