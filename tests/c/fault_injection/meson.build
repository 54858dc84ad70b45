# These are the names in glibc from 2.33 on. A linker wraps only the calls that it links itself.
wrapped = '''
  malloc calloc realloc free mmap64 munmap madvise mprotect
  stat64 lstat64 realpath open64 close fchmod fsync rename read write
  pthread_create pthread_join pthread_mutex_init pthread_mutex_destroy pthread_cond_init pthread_cond_destroy
'''.split()
wrap_args = '-Wl,--wrap=' + ',--wrap='.join(wrapped)
glibc_minor = cc.get_define('__GLIBC_MINOR__', prefix: '#include <stdio.h>')

suites += {
  'fault-injection': {
    'sources': files(
      'feature_operations.c',
      'fixture.c',
      'operations.c',
      'system.c',
      'test_interrupted_calls.c',
      'test_system_failures.c',
    ),
    'dependencies': [schemas['depot'], json_dep],
    'needs': {
      'a static runtime without LTO': not runtime_is_shared and not get_option('b_lto'),
      'glibc 2.33': ('0' + glibc_minor).to_int() >= 33,
      'a linker with --wrap': cc.has_link_argument('-Wl,--wrap=open64'),
    },
    'c_args': [
      '-DSTRICT_COMMIT=@0@'.format(get_option('strict_commit').to_int()),
      json_dep.found() ? '-DWITH_JSON' : [],
    ],
    'link_args': wrap_args,
  },
}
if not json_dep.found()
  skipped += {'fault-injection-json': 'jansson'}
endif
