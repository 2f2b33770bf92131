#include "formats/milkshape/document.h"

#include <cmath>

#include "formats/base/os.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::milkshape {
namespace {

constexpr std::string_view kAsciiSample = R"(// MilkShape 3D ASCII

Frames: 48
Frame: 1

Meshes: 1
"left wing" 0 0
3
0 0.0 0.0 0.0 0.0 0.0 0
0 1.0 0.0 0.0 1.0 0.0 0
0 0.0 1.5 0.0 0.0 1.0 -1
1
0.0 0.0 1.0
1
0 0 1 2 0 0 0 1

Materials: 1
"feather"
0.2 0.2 0.2 1.0
0.8 0.8 0.8 1.0
0.0 0.0 0.0 1.0
0.0 0.0 0.0 1.0
0.0
1.0
".\feather.bmp"
""

Bones: 1
"root"
""
8 1.0 2.0 3.0 0.1 0.2 0.3
1
12.0 4.0 5.0 6.0
0
)";

Document sampleDocument() {
    Document document{.frameCount = 30, .alphaThreshold = 0.5F, .comment = "made for a test"};
    document.vertices = {{{0, 0, 0}, {{{0, 1}}}}, {{1, 0, 0}, {{{0, 0.4F}, {1, 0.6F}}}}, {{0, 1, 0}}};
    document.triangles = {
        {{0, 1, 2}, {Vec3(0, 0, 1), Vec3(0, 0, 1), Vec3(0, 1, 0)}, {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)}}};
    document.groups = {{"wing", {0}, 0, "a group's comment"}};
    document.materials = {{.name = "feather", .sphereMapped = true, .texture = "a.bmp", .alphaMap = "b.bmp"}};
    document.joints = {{"root"},
                       {"tip", "root", {1, 2, 3}, {0.1F, 0, 0}, {{0.5F, {1, 0, 0}}}, {{1, {0, 1, 0}}}, "note"}};
    return document;
}

Document readBack(ByteSpan bytes) {
    Diagnostics diagnostics;
    return readBinary(bytes, "a.ms3d", diagnostics);
}

std::string asciiWith(std::string_view old, std::string_view replacement) {
    std::string text(kAsciiSample);
    for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size())) {
        text.replace(at, old.size(), replacement);
    }
    return text;
}

Diagnostic refusalOfAscii(const std::string& text) {
    return testing::thrownBy([&] { readAscii(asBytes(text), "a.txt"); });
}

}  // namespace

TEST_CASE("a document reads back as it was written, with each weight extension") {
    for (const int extension : {1, 2, 3}) CHECK(readBack(writeBinary(sampleDocument(), extension)) == sampleDocument());
    CHECK(readBack(writeBinary(sampleDocument(), 0)).vertices[1].influences == Vertex{{}, {{{0, 1}}}}.influences);
}

TEST_CASE("weight bytes 50, 50, 0 are two halves in extensions 2 and 3") {
    Document document = sampleDocument();
    document.vertices[1].influences = {{{0, 0.5F}, {1, 0.5F}}};
    for (const int extension : {2, 3}) {
        const Bytes bytes = writeBinary(document, extension);
        REQUIRE(testing::contains(asText(bytes), std::string_view("\x01\xFF\xFF\x32\x32\x00", 6)));
        CHECK(readBack(bytes).vertices[1].influences == document.vertices[1].influences);
    }
}

TEST_CASE("the fourth joint gets the weight that is left") {
    Document document = sampleDocument();
    document.vertices[1].influences = {{{0, 0.1F}, {1, 0.2F}, {0, 0.3F}, {1, 0.4F}}};
    CHECK(readBack(writeBinary(document)).vertices == document.vertices);
}

TEST_CASE("versions 3 and 4 are read, and no other") {
    constexpr size_t kVersionOffset = 10;
    Bytes bytes = writeBinary(sampleDocument());
    bytes[kVersionOffset] = 3;
    CHECK(readBack(bytes) == sampleDocument());
    bytes[kVersionOffset] = 5;
    CHECK(testing::thrownBy([&] { readBack(bytes); }).code == "milkshape/version");
}

TEST_CASE("a binary file's wrong indices and numbers are refused with a place") {
    const auto refusalAfter = [](const std::function<void(Document&)>& spoil) {
        Document document = sampleDocument();
        spoil(document);
        const Diagnostic refusal = testing::thrownBy([&] { readBack(writeBinary(document)); });
        CHECK(refusal.place.offset);
        return refusal.code;
    };
    CHECK(refusalAfter([](Document& bad) { bad.triangles[0].vertices[2] = 3; }) == "milkshape/index-range");
    CHECK(refusalAfter([](Document& bad) { bad.groups[0].material = 1; }) == "milkshape/index-range");
    CHECK(refusalAfter([](Document& bad) { bad.vertices[1].influences[1].joint = 2; }) == "milkshape/index-range");
    CHECK(refusalAfter([](Document& bad) { bad.vertices[0].position.y = NAN; }) == "milkshape/not-a-number");
}

TEST_CASE("an ASCII file is read, with its frames as seconds") {
    const Document document = readAscii(asBytes(kAsciiSample), "a.txt");
    CHECK(document.frameCount == 48);
    CHECK(document.groups == std::vector<Group>{{"left wing", {0}, 0}});
    CHECK(document.vertices.at(2) == Vertex{{0, 1.5F, 0}});
    CHECK(document.triangles.at(0).texCoords[1] == Vec2(1, 0));
    CHECK(document.materials.at(0).texture == ".\\feather.bmp");
    CHECK(document.joints == std::vector<Joint>{{"root", "", {1, 2, 3}, {0.1F, 0.2F, 0.3F}, {{0.5F, {4, 5, 6}}}}});
}

TEST_CASE("an ASCII file is told by its content, however it was saved") {
    const Document clean = readAscii(asBytes(kAsciiSample), "a.txt");
    for (const std::string& text :
         {asciiWith("\n", "\r\n"), asciiWith("\n", "\r"), asciiWith(".0 ", ".0\t "),
          asciiWith("// MilkShape 3D ASCII", "// another exporter"), "\xEF\xBB\xBF" + std::string(kAsciiSample),
          os::recode(kAsciiSample, "UTF-8", "UTF-16").value()}) {
        CHECK(isAscii(asBytes(text)));
        CHECK(readAscii(asBytes(text), "a.txt") == clean);
    }
    CHECK(!isAscii(asBytes(std::string_view("Read me: these are MilkShape 3D ASCII models.\n"))));
}

TEST_CASE("mistakes in an ASCII file are refused at their line and column") {
    const Diagnostic comma = refusalOfAscii(asciiWith("1.5", "1,5"));
    CHECK(comma.code == "milkshape/not-a-number");
    CHECK(toString(comma.place) == "a.txt:11:7");
    CHECK(toString(refusalOfAscii(asciiWith("0 0 1 2", "0 0 1 3")).place) == "a.txt:15:7");
    CHECK(refusalOfAscii(asciiWith("1.0 -1", "1.0 1")).code == "milkshape/index-range");
    CHECK(refusalOfAscii(asciiWith("Bones:", "Bnoes:")).code == "milkshape/syntax");
}

TEST_CASE("damaged documents are refused or read") {
    // A binary file may end before any of its four optional sections, and a text file without a line end.
    const auto binary =
        testing::parseDamaged(writeBinary(sampleDocument()), [](const Blob& file) { readBack(file.bytes()); });
    CHECK(binary.truncationsAccepted == 4);
    const auto ascii =
        testing::parseDamaged(asBytes(kAsciiSample), [](const Blob& file) { readAscii(file.bytes(), "a.txt"); });
    CHECK(ascii.truncationsAccepted == 1);
}

}  // namespace ogrecook::milkshape
