#include "formats/base/text.h"

#include <array>

#include "testing/support.h"

namespace ogrecook {

TEST_CASE("a number is the whole text or nothing") {
    CHECK(parseNumber<float>("+1.5e2") == 150.0F);
    CHECK(parseNumber<float>("1e-60") == 0.0F);
    for (const char* text : {"", "1,5", "0.5f", "abc", "1 ", "+-1", "1e60"})
        CHECK_MESSAGE(!parseNumber<float>(text), text);
    CHECK(!parseNumber<uint32_t>("-1"));
    CHECK(!parseNumber<uint16_t>("65536"));
}

TEST_CASE("a suggestion is made only for a near miss") {
    constexpr std::array<std::string_view, 3> kWords{"lighting", "position", "normal"};
    CHECK(closestMatch("lightning", kWords) == "lighting");
    CHECK(closestMatch("Postiion", kWords) == "position");
    CHECK(!closestMatch("colour", kWords));
}

TEST_CASE("any bytes stay text in markup") {
    CHECK(escapeMarkup("<a b=\"c\">&'\n") == "&lt;a b=&quot;c&quot;&gt;&amp;&#39;&#10;");
    CHECK(escapeMarkup("caf\xC3\xA9") == "caf\xC3\xA9");
    CHECK(printable("caf\xE9\x1B") == "caf\xEF\xBF\xBD\xEF\xBF\xBD");
    CHECK(utf8SequenceLength("\xED\xA0\x80") == 0);
}

}  // namespace ogrecook
