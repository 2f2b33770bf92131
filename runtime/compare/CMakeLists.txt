ogrecook_module(USES formats_image)
