both_layouts = files('test_components.c', 'test_hook_reentry.c', 'test_hooks.c', 'test_ticks.c')
suites += {
  'store-packed': {'sources': [both_layouts, files('test_packs.c', 'test_pools.c')], 'dependencies': fixtures['packed']},
  'store-direct': {'sources': both_layouts, 'dependencies': fixtures['direct']},
  'store-slots': {'sources': files('test_slots.c'), 'generated': custom_target(input: 'herd.ecs', kwargs: mortise_schema)},
}
