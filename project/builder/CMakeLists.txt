ogrecook_module(USES project_file)
