#include <filesystem>

#include "formats/base/job.h"
#include "formats/base/paths.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

ByteSpan bytesOf(std::string_view text) { return asBytes(text); }

bool writeScript(const std::string& path, std::string_view text) {
    Job job;
    job.run("", [&] { job.outputs.writeEditable(path, text, job.diagnostics); });
    return job.diagnostics.count("output/kept") == 0;
}

}  // namespace

TEST_CASE("a failed job writes nothing and leaves nothing behind") {
    const testing::TempFolder folder;
    folder.write("old", "before");
    Job job;
    CHECK(!job.run("input", [&] {
        job.outputs.write(folder / "old", bytesOf("after"));
        job.outputs.write(folder / "new", bytesOf("after"));
        fail("test/failed", {}, "no");
    }));
    CHECK(folder.read("old") == "before");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
    CHECK(job.diagnostics.items().at(0).place.file == "input");
}

TEST_CASE("one refused output holds back the others") {
    const testing::TempFolder folder;
    folder.write("b", "mine");
    Job job;
    job.run("", [&] {
        job.outputs.write(folder / "a", bytesOf("new"));
        job.outputs.write(folder / "b", bytesOf("new"), IfExists::Refuse);
    });
    CHECK(job.diagnostics.count("output/exists") == 1);
    CHECK(listFiles(folder.path()) == std::vector<std::string>{"b"});
}

TEST_CASE("an unchanged output keeps its timestamp") {
    const testing::TempFolder folder;
    const std::string path = folder.write("same", "text");
    const auto longAgo = std::filesystem::last_write_time(path) - std::chrono::hours(1);
    std::filesystem::last_write_time(path, longAgo);
    Job job;
    CHECK(job.run("", [&] { job.outputs.write(path, bytesOf("text"), IfExists::Refuse); }));
    CHECK((std::filesystem::last_write_time(path) == longAgo));
}

TEST_CASE("an output that is a link is written through it") {
    const testing::TempFolder folder;
    std::filesystem::create_symlink(folder.write("real", "old"), folder / "link");
    Job job;
    CHECK(job.run("", [&] { job.outputs.write(folder / "link", bytesOf("new")); }));
    CHECK(folder.read("real") == "new");
}

TEST_CASE("a generated script is replaced until a person edits it") {
    const testing::TempFolder folder;
    CHECK(writeScript(folder / "a.material", "first\n"));
    CHECK(writeScript(folder / "a.material", "second\n"));
    const std::string edited = folder.read("a.material") + "// mine\n";
    CHECK(testing::contains(edited, "second"));
    folder.write("a.material", edited);
    CHECK(!writeScript(folder / "a.material", "third\n"));
    CHECK(folder.read("a.material") == edited);
}

}  // namespace ogrecook
