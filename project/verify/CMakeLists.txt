ogrecook_module(USES project_file)
ogrecook_embed(${MODULE} reportPageTemplate report.html)
