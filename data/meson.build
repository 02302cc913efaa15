foreach game : games
  id = base_id + '.' + game
  desktop_file = i18n.merge_file(
    type: 'desktop',
    input: id + '.desktop.in',
    output: id + '.desktop',
    po_dir: podir,
    install: true,
    install_dir: datadir / 'applications',
  )
  test('Desktop file of ' + game, validate_desktop_file, args: desktop_file)

  install_data('icons/hicolor/scalable/apps' / id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data('icons/hicolor/symbolic/apps' / id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
endforeach

foreach schema : games + 'Shell'
  install_data(base_id + '.' + schema + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
endforeach
test('Schemas', find_program('glib-compile-schemas'), args: ['--strict', '--dry-run', meson.current_source_dir()])

urls = []
foreach kind, option : {'homepage': 'homepage', 'bugtracker': 'bug_tracker'}
  if get_option(option) != ''
    urls += '<url type="@0@">@1@</url>'.format(kind, get_option(option).replace('&', '&amp;'))
  endif
endforeach
metainfo = i18n.merge_file(
  input: configure_file(
    input: base_id + '.metainfo.xml.in.in',
    output: base_id + '.metainfo.xml.in',
    configuration: {'URLS': ''.join(urls)},
  ),
  output: base_id + '.metainfo.xml',
  po_dir: podir,
  install: true,
  install_dir: datadir / 'metainfo',
)
test('Metainfo', validate_metainfo, args: metainfo)

i18n.merge_file(
  input: base_id + '.mime.xml.in',
  output: base_id + '.xml',
  po_dir: podir,
  data_dirs: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)

install_man('man/parlour-mines.6', 'man/parlour-backgammon.6', 'man/parlour-cli.6')
if get_option('server')
  install_man('man/parlour-scores.8')
endif
install_data('../COPYING', install_dir: datadir / 'licenses' / meson.project_name())
