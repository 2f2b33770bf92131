ogrecook_module(USES runtime_frame)
