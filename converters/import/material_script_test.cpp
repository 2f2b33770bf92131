#include "converters/import/material_script.h"

#include "testing/support.h"

namespace ogrecook {

TEST_CASE("a material embedded in v1.00 becomes a script") {
    const EmbeddedMaterial material{"2 - Default", {0.1F, 0.2F, 0.3F}, {1, 0.5F, 0}, Vec3(0), 10, {"METAL.JPG"}};
    const std::string script = scriptOfEmbeddedMaterials({&material, 1});
    for (const char* line : {"material \"2 - Default\"", "ambient 0.1 0.2 0.3", "diffuse 1 0.5 0", "specular 0 0 0 10",
                             "texture METAL.JPG"}) {
        CHECK_MESSAGE(testing::contains(script, line), line);
    }
}

}  // namespace ogrecook
