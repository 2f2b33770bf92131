#include "formats/xml/xml_reader.h"

#include <numeric>

#include "formats/base/os.h"
#include "formats/xml/xml_windows.h"
#include "formats/xml/xml_writer.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

constexpr uint32_t kItems = 20000;

// An item a line, the first on line 3, with comments that hold the very tags that windows are cut at.
std::string longRunText(std::string_view lastValue = "19999") {
    std::string text = "<top>\n<run note='a > b'>\n";
    for (uint32_t i = 0; i + 1 < kItems; ++i) {
        text += fmt::format("<item n=\"{}\"/>{}\n", i, i % 997 == 0 ? "<!-- <item n=\"0\"/> </run> -->" : "");
    }
    return text + fmt::format("<item n=\"{}\"/>\n</run >\n<after/>\n</top>\n", lastValue);
}

std::vector<uint32_t> itemsOf(const std::string& text) {
    const XmlDocument document(Blob::from(text), "test.xml", {"run"});
    return XmlWindows(document.root().child("run")).collect<uint32_t>([](XmlElement item, auto& items) {
        items.push_back(item.whole("n"));
    });
}

std::string nameIn(const std::string& text) {
    return std::string(XmlDocument(Blob::from(text), "test.xml").root().text("name"));
}

}  // namespace

TEST_CASE("windows give every child once, in order") {
    std::vector<uint32_t> expected(kItems);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(itemsOf(longRunText()) == expected);
    CHECK(XmlWindows(XmlDocument(Blob::from(longRunText()), "test.xml", {"run"}).root().child("run")).count() > 5);
    CHECK(itemsOf("<top><run></run></top>").empty());
    CHECK(itemsOf("<top><run/></top>").empty());
}

TEST_CASE("children that only look like an earlier one are parsed for themselves") {
    CHECK(itemsOf(R"(<top><run><item n="1"/><item n="&#50;"/><item n='3'/><item n="4"/><item n="5">"x"</item>
                     <item m='"' n="6"/><item m='">' n="7"/><item n="8" /><item n=" 9
                     "/></run></top>)") == std::vector<uint32_t>{1, 2, 3, 4, 5, 6, 7, 8, 9});
    const Diagnostic cut =
        testing::thrownBy([] { itemsOf("<top><run><item n='1'/>\n<item n='2/>\n<item n='3'/></run></top>"); });
    CHECK(cut.code == "xml/syntax");
    CHECK(cut.place.line == 2);
}

TEST_CASE("lines count right inside and after a long run") {
    const Diagnostic inside = testing::thrownBy([] { itemsOf(longRunText("1,5")); });
    CHECK(inside.place.line == kItems + 2);
    CHECK(testing::contains(inside.message, "n=\"1,5\""));
    CHECK(XmlDocument(Blob::from(longRunText()), "test.xml", {"run"}).root().child("after").place().line == kItems + 4);
}

TEST_CASE("what tinyxml2 would stop at in silence is an error") {
    using namespace std::string_literals;
    for (const std::string& text :
         {"<top><run><item n='1'/></oops><item n='2'/></run></top>"s,
          "<top><run><item n='1'/>\0<item n='2'/></run></top>"s, "<top><run><item n='1'/>"s, "<top/><top/>"s, ""s}) {
        CHECK_MESSAGE(testing::thrownBy([&] { itemsOf(text); }).code == "xml/syntax", text);
    }
}

TEST_CASE("every usual encoding gives the same text") {
    const std::string element = "<a name=\"caf\xC3\xA9\"/>\r\n";
    const auto declared = [&](std::string_view name) {
        return fmt::format("<?xml version='1.0' encoding='{}'?>{}", name, element);
    };
    for (const std::string& text : {element, "\xEF\xBB\xBF" + declared("UTF-8"), declared("utf-16"),
                                    os::recode(declared("UTF-16"), "UTF-8", "UTF-16").value(),
                                    "\xFE\xFF" + os::recode(element, "UTF-8", "UTF-16BE").value(),
                                    os::recode(declared("ISO-8859-1"), "UTF-8", "ISO-8859-1").value()}) {
        CHECK(nameIn(text) == "caf\xC3\xA9");
        CHECK(topElementName(asBytes(text)) == "a");
    }
    CHECK(testing::thrownBy([&] { nameIn(declared("no-such-encoding")); }).code == "xml/encoding");
}

TEST_CASE("children written in parallel come out in order") {
    MemorySink sink;
    XmlWriter out(sink);
    out.begin("top").begin("run");
    out.children(kItems, 100,
                 [](XmlWriter& writer, size_t index) { writer.begin("item").attribute("n", index).end(); });
    out.end();
    out.end();
    out.flush();
    CHECK(itemsOf(std::string(asText(sink.bytes))) == itemsOf(longRunText()));
}

}  // namespace ogrecook
