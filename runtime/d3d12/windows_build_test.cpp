#include "formats/base/paths.h"
#include "testing/support.h"

namespace ogrecook::runtime {
namespace {

TEST_CASE("the Direct3D backend compiles against MinGW's Windows headers") {
    const testing::TempFolder folder;
    std::string unity;
    for (const std::string& file : listFiles(testing::sourcePath("runtime/d3d12"))) {
        // The ids come first, since their macro must be set before the headers are first read.
        if (file.ends_with(".cpp") && !file.ends_with("_test.cpp"))
            unity.insert(file == "interface_ids.cpp" ? 0 : unity.size(), "#include \"runtime/d3d12/" + file + "\"\n");
    }
    REQUIRE(testing::contains(unity, "platform_windows.cpp"));

    // The host's folders come last, for the headers of fmt and glm.
    const auto result = testing::runProgram({"x86_64-w64-mingw32-g++-posix", "-std=c++20", "-Wall", "-Werror", "-I",
                                             testing::sourcePath(""), "-idirafter", OGRECOOK_HOST_HEADERS, "-c",
                                             folder.write("unity.cpp", unity), "-o", folder / "unity.o"});
    INFO(result.err);
    CHECK(result.status == 0);
    CHECK(testing::contains(folder.read("unity.o"), "CreateDXGIFactory1"));
}

}  // namespace
}  // namespace ogrecook::runtime
