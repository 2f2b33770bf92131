ogrecook_module(USES formats_base)
