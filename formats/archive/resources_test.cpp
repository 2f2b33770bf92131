#include "formats/archive/resources.h"

#include <minizip/zip.h>

#include <filesystem>

#include "formats/base/text.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

// Written by minizip. Empty members are stored, the others deflated.
std::string writeZip(const testing::TempFolder& folder, std::string_view name, const Members& members) {
    std::string path = folder.write(name, "");
    zipFile zip = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
    for (const auto& [member, text] : members) {
        zipOpenNewFileInZip64(zip, member.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr,
                              text.empty() ? 0 : Z_DEFLATED, 6, 1);
        zipWriteInFileInZip(zip, text.data(), static_cast<unsigned>(text.size()));
        zipCloseFileInZip(zip);
    }
    zipClose(zip, "a comment");
    return path;
}

std::string textOf(const Resources& resources, const std::optional<Resource>& found) {
    return found ? std::string(resources.read(*found).text()) : "not found";
}

std::string textsOf(const Resources& resources, const std::vector<Resource>& found) {
    std::vector<std::string> texts;
    texts.reserve(found.size());
    for (const Resource& each : found) texts.push_back(textOf(resources, each));
    return join(texts, ",");
}

std::string allMembersText(ByteSpan archive) {
    std::string text;
    for (const ZipMember& member : readZipDirectory(archive, "a.zip")) {
        text += readZipMember(archive, "a.zip", member).text();
    }
    return text;
}

TEST_CASE("a name is found in any folder and letter case, with its true spelling") {
    const testing::TempFolder folder;
    folder.write("media/a/Skin.bmp", "a");
    folder.write("media/b/textures/skin.BMP", "b");
    folder.write("secret.txt", "outside");
    Job job;
    const Resources resources(job, {folder / "media"});
    CHECK(resources.find("SKIN.BMP").value().path == "a/Skin.bmp");
    CHECK(textOf(resources, resources.find("skin.BMP")) == "b");
    CHECK(textOf(resources, resources.find("C:\\art\\Textures\\Skin.bmp")) == "b");
    CHECK(textOf(resources, resources.findPath("A\\skin.bmp")) == "a");
    CHECK_FALSE(resources.findPath("skin.bmp"));
    CHECK_FALSE(resources.find("../secret.txt"));
    CHECK_FALSE(resources.find(folder / "secret.txt"));
}

TEST_CASE("the input's folder outranks the search paths, and they its subfolders") {
    const testing::TempFolder folder;
    for (const char* name : {"own/1.txt", "first/1.txt", "first/2.txt", "second/2.txt", "second/3.txt", "own/sub/3.txt",
                             "own/sub/4.txt", "own/a/b/c/d/5.txt", "own/.git/5.txt", "own/out/5.txt"}) {
        folder.write(name, name);
    }
    folder.write("own/out/.ogrecook/lock", "");
    std::filesystem::create_directory_symlink("..", folder / "first/loop");
    Job job;
    const Resources resources(job, {folder / "first", folder / "second", folder / "first/"}, folder / "own");
    CHECK(textOf(resources, resources.find("1.txt")) == "own/1.txt");
    CHECK(textOf(resources, resources.find("2.txt")) == "first/2.txt");
    CHECK(textOf(resources, resources.find("3.txt")) == "second/3.txt");
    CHECK(textsOf(resources, resources.list(".TXT")) ==
          "own/1.txt,first/1.txt,first/2.txt,second/2.txt,second/3.txt,own/sub/3.txt,own/sub/4.txt");
}

TEST_CASE("the alphabetically last pk3 wins, and lists first in its own order") {
    const testing::TempFolder folder;
    writeZip(folder, "base/PAK1.pk3", {{"scripts/z.shader", "z1"}, {"Scripts/B.shader", "b1"}, {"x.shader", "x"}});
    writeZip(folder, "base/pak0.pk3", {{"scripts/", ""}, {"scripts/a.shader", "a0"}, {"scripts/b.shader", "b0"}});
    folder.write("base/broken.pk3", "no archive");
    Job job;
    const Resources resources(job, {folder / "base"});
    CHECK(textOf(resources, resources.findPath("scripts/b.shader")) == "b1");
    CHECK(textsOf(resources, resources.listPaths("scripts/", ".shader")) == "z1,b1,a0");
    CHECK(job.diagnostics.count("archive/skipped") == 1);
    CHECK(job.inputs.files().contains(folder / "base/pak0.pk3"));
}

TEST_CASE("a resources.cfg is read as the engine reads it") {
    const testing::TempFolder folder;
    folder.write("media/top.png", "top");
    folder.write("media/sub/deep.png", "deep");
    writeZip(folder, "packs/sky.zip", {{"sky.jpg", "sky"}});
    const std::string file = folder.write(
        "bin/resources.cfg", "[General]\r\nFileSystem=..\\media\r\nZip=../packs/sky.zip\r\nFileSystem=gone\r\nzip=x");
    Job job;
    const Resources resources(job, {file});
    CHECK(textOf(resources, resources.find("top.png")) == "top");
    CHECK(textOf(resources, resources.find("sky.jpg")) == "sky");
    CHECK(textOf(resources, resources.find("sub/deep.png")) == "deep");
    CHECK_FALSE(resources.find("deep.png"));
    REQUIRE(job.diagnostics.items().size() == 2);
    CHECK(job.diagnostics.items()[0].place.line == 4);
    CHECK(job.diagnostics.items()[1].hint == "did you mean 'Zip'?");
    CHECK(testing::thrownBy([&] { Resources(job, {folder / "absent"}); }).code == "file/not-found");
}

TEST_CASE("scripts are listed by the words in them") {
    const testing::TempFolder folder;
    folder.write("a.material", "material Rock/Wet{}");
    folder.write("b.material", "material Rock/Wetter {}");
    folder.write("c.particle", "material Rock/Wet");
    Job job;
    const Resources resources(job, {folder.path()});
    CHECK(textsOf(resources, resources.listMentioning(".material", "Rock/Wet")) == "material Rock/Wet{}");
    CHECK(resources.listMentioning(".material", "岩").size() == 2);
}

TEST_CASE("a lookup gives another answer once a new file shadows or satisfies it") {
    const testing::TempFolder folder;
    folder.write("media/rock.jpg", "");
    Job job;
    const Resources resources(job, {folder / "media"}, folder / "own");
    CHECK(resources.find("rock.jpg"));
    CHECK_FALSE(resources.find("rock.tga"));
    const auto changedAnswers = [&] {
        const auto& lookups = job.inputs.lookups();
        return std::count_if(lookups.begin(), lookups.end(),
                             [](const auto& each) { return Resources::answerAgain(each.first) != each.second; });
    };
    folder.write("media/other.tga", "");
    CHECK(changedAnswers() == 0);
    folder.write("media/rock.tga", "");
    CHECK(changedAnswers() == 1);
    folder.write("own/rock.jpg", "");
    CHECK(changedAnswers() == 2);
}

TEST_CASE("a zip is read behind a prefix, and refused when damaged") {
    const testing::TempFolder folder;
    const std::string text(300, 'x');
    writeZip(folder, "a.zip", {{"a", text}, {"b", ""}});
    const std::string sound = folder.read("a.zip");
    CHECK(allMembersText(asBytes("self-extractor" + sound)) == text);
    const auto outcome = testing::parseDamaged(asBytes(sound), [](const Blob& file) { allMembersText(file.bytes()); });
    CHECK(outcome.mutationsRefused > 0);

    const auto refusalWith = [&](size_t fieldOffset, uint32_t value) {
        Bytes changed(sound.begin(), sound.end());
        storeUnaligned(&changed[sound.find("PK\1\2") + fieldOffset], value);
        return testing::thrownBy([&] { allMembersText(changed); }).code;
    };
    CHECK(refusalWith(8, 1) == "archive/unsupported");  // encrypted
    CHECK(refusalWith(16, 1234) == "archive/damaged");  // checksum
    CHECK(refusalWith(24, 10) == "archive/damaged");    // inflates past its declared size
    CHECK(refusalWith(24, 1U << 30) == "archive/too-large");
}

TEST_CASE("zip64 records are followed") {
    SKIP_UNLESS(testing::hasProgram("zip"), "zip is not installed");
    const testing::TempFolder folder;
    folder.write("a.txt", "forced");
    REQUIRE(testing::runProgram({"zip", "-fz", "a.zip", "a.txt"}, folder.path()).status == 0);
    CHECK(testing::contains(folder.read("a.zip"), "PK\6\6"));
    CHECK(allMembersText(asBytes(folder.read("a.zip"))) == "forced");
}

}  // namespace
}  // namespace ogrecook
