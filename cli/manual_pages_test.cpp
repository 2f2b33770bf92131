// Holds the README and docs/ to the program.

#include <algorithm>

#include "cli/command.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

std::string pageText(const std::string& page) { return std::string(os::readFile(testing::sourcePath(page)).text()); }

std::vector<std::string> manualPages() {
    std::vector<std::string> pages{"README.md", "testdata/showcase/README.md"};
    for (const std::string& name : listFiles(testing::sourcePath("docs"))) pages.push_back("docs/" + name);
    return pages;
}

std::vector<std::string_view> commandLinesOf(std::string_view text) {
    std::vector<std::string_view> lines = split(text, '\n');
    std::erase_if(lines, [](std::string_view line) { return !line.starts_with("ogrecook "); });
    return lines;
}

// A page's shell examples as one script, without the blocks that build or install the program.
std::string examplesOf(std::string_view text) {
    constexpr std::string_view kOpening = "```sh\n";
    std::string script;
    for (size_t at = text.find(kOpening); at != std::string_view::npos; at = text.find(kOpening, at)) {
        at += kOpening.size();
        const std::string_view block = text.substr(at, text.find("```", at) - at);
        if (!block.starts_with("cmake") && !block.starts_with("build/")) script += block;
    }
    return script;
}

testing::ProcessResult runWithProgramOnPath(const std::string& script, const std::string& folder) {
    return testing::runProgram(
        {"bash", "-ec", "PATH=\"$0:$PATH\"\n" + script, std::string(folderOf(testing::programPath()))}, folder);
}

}  // namespace

TEST_CASE("the commands of the README run as they stand") {
    const testing::TempFolder folder;
    REQUIRE(testing::runProgram({"cp", "-r", testing::sourcePath("testdata/showcase"), folder.path()}).status == 0);
    const std::string text = pageText("README.md");
    const auto run = [&](std::string_view part, size_t commands) {
        const std::vector<std::string_view> lines = commandLinesOf(part);
        CHECK(lines.size() == commands);
        for (const std::string_view line : lines) {
            const testing::ProcessResult result = runWithProgramOnPath(std::string(line), folder / "showcase");
            // The showcase's own affectors are errors to OGRE, and stand for those of an old project.
            CHECK_MESSAGE(result.status == (line.starts_with("ogrecook check . --fix") ? 1 : 0), line, "\n",
                          result.err);
        }
    };
    const size_t ownFolder = text.find("In your own media folder");
    run(std::string_view(text).substr(0, ownFolder), 6);
    CHECK(folder.has("showcase/out/chef.png"));
    runWithProgramOnPath("rm -r ogrecook.toml build golden out", folder / "showcase");
    run(std::string_view(text).substr(ownFolder), 5);
    CHECK(folder.has("showcase/golden"));
}

TEST_CASE("the commands of the manual run as they stand") {
    const testing::TempFolder folder;
    const testing::ProcessResult prepared =
        runWithProgramOnPath(fmt::format("cp -r '{0}/showcase' props; cd props; git init -q; '{0}/manual/props.sh'",
                                         testing::sourcePath("testdata")),
                             folder.path());
    REQUIRE_MESSAGE(prepared.status == 0, prepared.err);
    size_t commands = 0;
    for (const std::string& page : listFiles(testing::sourcePath("docs"))) {
        const std::string script = examplesOf(pageText("docs/" + page));
        if (script.empty()) continue;
        commands += commandLinesOf(script).size();
        const testing::ProcessResult result =
            runWithProgramOnPath(fmt::format("cp -a props {0}; cd {0}; set -x\n{1}", page, script), folder.path());
        CHECK_MESSAGE(result.status == 0, page, "\n", result.err);
    }
    CHECK(commands >= 40);
}

TEST_CASE("every option that the manual shows in a command exists") {
    std::vector<Command> commands = allCommands();
    Console console;
    for (Command& command : commands) addCommonOptions(command.options, console);
    for (const std::string& page : manualPages()) {
        const std::string text = pageText(page);
        for (const std::string_view line : commandLinesOf(text)) {
            const Command* command = nullptr;
            for (const std::string_view word : splitWords(line.substr(0, line.find(" #")))) {
                const auto named = std::find_if(commands.begin(), commands.end(),
                                                [&](const Command& each) { return each.name == word; });
                if (named != commands.end()) command = &*named;
                if (command == nullptr || !word.starts_with("--")) continue;
                CHECK_MESSAGE(command->options.find(word.substr(2, word.find('=') - 2)) != nullptr, page, ": ", line);
            }
        }
    }
}

TEST_CASE("every link of the manual leads to a file") {
    for (const std::string& page : manualPages()) {
        const std::string text = pageText(page);
        for (size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
            if (target.empty() || target.starts_with("http")) continue;
            const std::string path = testing::sourcePath(joinPath(folderOf(page), target));
            CHECK_MESSAGE(os::fileStatus(path).kind != os::FileKind::Missing, page, ": ", target);
        }
    }
}

}  // namespace ogrecook
