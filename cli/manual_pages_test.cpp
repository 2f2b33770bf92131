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

}  // namespace

TEST_CASE("the commands of the README run as they stand") {
    const testing::TempFolder folder;
    REQUIRE(testing::runProgram({"cp", "-r", testing::sourcePath("testdata/showcase"), folder.path()}).status == 0);
    const std::string text = pageText("README.md");
    const std::vector<std::string_view> lines = commandLinesOf(text);
    CHECK(lines.size() >= 5);
    for (const std::string_view line : lines) {
        const testing::ProcessResult result = testing::runProgram(
            {"sh", "-c", fmt::format("PATH=\"$0:$PATH\"; {}", line), std::string(folderOf(testing::programPath()))},
            folder / "showcase");
        CHECK_MESSAGE(result.status == 0, line, "\n", result.out, result.err);
    }
    CHECK(folder.has("showcase/out/chef.png"));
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
