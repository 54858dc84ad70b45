reload_needs = {'Linux': host_machine.system() == 'linux', 'a static runtime': not runtime_is_shared}
runtime_headers = mortise_dep.partial_dependency(includes: true)

reload_code = {}
foreach name : ['first', 'second']
  reload_code += {
    name: static_library(
      'reload-' + name,
      'library.c',
      custom_target(input: name + '.ecs', kwargs: mortise_schema),
      c_args: ['-DSCHEMA_HEADER="@0@.h"'.format(name), '-DHAS_SHIELDS=@0@'.format((name == 'second').to_int())],
      dependencies: runtime_headers,
      pic: true,
      build_by_default: false,
    ),
  }
endforeach

# Each library has a copy of the runtime, or else uses the one that the host exports.
foreach runtime : ['own', 'hosts']
  modules = []
  foreach name, schema : {'first': 'first', 'again': 'first', 'second': 'second'}
    modules += shared_module(
      name + '-' + runtime,
      name_prefix: '',
      link_whole: reload_code[schema],
      dependencies: runtime == 'own' ? mortise_dep : [],
      build_by_default: false,
    )
  endforeach
  exports_runtime = runtime == 'hosts' and not runtime_is_shared
  suites += {
    'reload-' + runtime: {
      'sources': files('test_reload.c'),
      'c_args': '-DRUNTIME="@0@"'.format(runtime),
      'link_args': exports_runtime ? '-rdynamic' : [],
      'link_depends': modules,
      'dependencies': [
        cc.find_library('dl', required: false),
        exports_runtime ? declare_dependency(link_whole: mortise_lib) : [],
      ],
      'needs': reload_needs,
      'workdir': meson.current_build_dir(),
    },
  }
endforeach
