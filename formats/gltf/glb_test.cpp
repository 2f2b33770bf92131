#include "formats/gltf/glb.h"

#include "testing/support.h"

namespace ogrecook {

TEST_CASE("a GLB splits into the chunks that it was made of, wherever it is cut") {
    const std::string whole = glbHead("{ }", 8, "a.glb") + "12345678";
    CHECK(whole == std::string_view("glTF\2\0\0\0\50\0\0\0\4\0\0\0JSON{ } \10\0\0\0BIN\00012345678", 40));
    for (size_t size = 8; size <= whole.size(); ++size) {
        const auto chunks = splitGlb(Blob::from(whole.substr(0, size)));
        REQUIRE(chunks);
        CHECK(chunks->json.text() == whole.substr(20, std::clamp<size_t>(size, 20, 24) - 20));
        CHECK(chunks->data.text() == whole.substr(32, std::max<size_t>(size, 32) - 32));
    }
    CHECK(!splitGlb(Blob::from(std::string("glTF\1\0\0\0", 8))));
    CHECK(testing::thrownBy([] { glbHead("{}", UINT32_MAX, "a.glb"); }).code == "export/too-large");
}

}  // namespace ogrecook
