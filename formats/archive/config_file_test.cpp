#include "formats/archive/config_file.h"

#include "testing/support.h"

namespace ogrecook {
namespace {

std::string settingsText(std::string_view text) {
    Diagnostics diagnostics;
    std::string result;
    for (const ConfigSetting& each : parseConfigFile(text, "a.cfg", diagnostics)) {
        result += fmt::format("{}|{}|{}|{};", each.place.line, each.section, each.key, each.value);
    }
    for (const Diagnostic& each : diagnostics.items()) result += fmt::format("{}@{}", each.code, each.place.line);
    return result;
}

TEST_CASE("settings keep their order, section and line, however the file was saved") {
    const std::string expected = "2||Size|513;4|Pak|Zip|C:/my maps/a.zip;5|Pak|Zip|;";
    CHECK(settingsText("# note\nSize=513\n[Pak]\nZip=C:/my maps/a.zip\nZip=\n") == expected);
    CHECK(settingsText("\xEF\xBB\xBF@note\r\n Size : 513 \r\n[Pak]\r\nZip\t= C:/my maps/a.zip\r\nZip=") == expected);
    CHECK(settingsText("\rSize=513\r[Pak]\rZip=C:/my maps/a.zip\rZip=\r") == expected);
}

TEST_CASE("what the engine cannot read in a .cfg is named") {
    CHECK(settingsText("\nSize 513\n") == "config/ignored-line@2");
    CHECK(testing::thrownBy([] { settingsText({"\xFF\xFEx\0=\0", 6}); }).code == "config/encoding");
}

}  // namespace
}  // namespace ogrecook
