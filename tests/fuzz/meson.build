# scripts/fuzz instruments the runtime and runs these. Any other build with libFuzzer just compiles them.
empty_fuzzer = 'int LLVMFuzzerTestOneInput(const void *input, unsigned long size) { return !input && size; }'
if not jansson_dep.found() or not cc.links(empty_fuzzer, args: '-fsanitize=fuzzer', name: 'libFuzzer')
  subdir_done()
endif

world_sources = files('history.c', 'populate.c', 'text_subject.c', 'worlds.c')
world_sources += custom_target(input: 'everything.ecs', kwargs: mortise_schema)
foreach name : ['saves/format1', 'saves/before', 'saves/after', 'json/level', 'json/town']
  world_sources += custom_target('fuzz-' + name.underscorify(), input: '../c' / name + '.ecs', kwargs: mortise_schema)
endforeach
fuzz_settings = {'dependencies': [runtime_internals, mortise_json_dep, jansson_dep]}
fuzz_lib = static_library('fuzz-support', world_sources, 'check_load.c', 'checks.c', kwargs: fuzz_settings)
fuzz_settings += {'link_with': fuzz_lib}

fuzz_programs = [executable('fuzz-seeds', 'seeds.c', kwargs: fuzz_settings)]
foreach name, sources : {'raw_save': [], 'sealed_save': [], 'scene': ['mutate_scene.c'], 'patch': [], 'text': []}
  fuzz_programs += executable('fuzz-' + name, name + '.c', sources, link_args: '-fsanitize=fuzzer', kwargs: fuzz_settings)
endforeach
alias_target('fuzzers', fuzz_programs)
