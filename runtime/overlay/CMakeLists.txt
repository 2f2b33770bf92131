ogrecook_module(USES runtime_stage)
