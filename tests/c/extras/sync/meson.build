suites += {
  'sync': {
    'sources': files(
      'changes.c',
      'fixture.c',
      'follower.c',
      'test_bad_patches.c',
      'test_following.c',
      'test_patch_size.c',
      'test_sync.c',
    ),
    'generated': custom_target(input: 'mirror.ecs', kwargs: mortise_schema),
    'dependencies': [schemas['mixed'], runtime_internals],
    'needs': {'a static runtime': not runtime_is_shared},
  },
}
