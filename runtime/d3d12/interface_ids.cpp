// Direct3D's headers define the ids of their interfaces where this macro is set, which must be in one file only.
#define INITGUID
#include "runtime/d3d12/platform.h"
