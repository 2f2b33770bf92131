ogrecook_module(USES formats_base formats_xml)
