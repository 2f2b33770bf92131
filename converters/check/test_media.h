#pragma once

// For the tests of this module.

#include <algorithm>

#include "converters/check/check.h"
#include "formats/base/os.h"
#include "formats/base/text.h"
#include "testing/support.h"

namespace ogrecook::check {

struct Checked {
    std::map<std::string, std::vector<Mend>> mends;
    std::vector<Diagnostic> findings;
};

// A folder of files, of which those that a test adds are checked.
class Media {
public:
    Media() {
        for (const char* name : {"rock.png", "sky.dds", "wave.vert", "sans.ttf"}) folder_.write(name, "");
        folder_.write("base.material", "abstract material Mineral { }");
    }

    Media& add(const std::string& name, std::string_view text) {
        subjects_.push_back(folder_.write(name, text));
        return *this;
    }

    Checked check(std::string_view engine = "14", const EditedTexts& edited = {}) const {
        Job job;
        const Resources resources(job, {folder_.path()});
        std::vector<InputFile> files;
        for (const Resource& each : resources.list("")) {
            files.push_back({each, std::ranges::count(subjects_, each.file) > 0 ? Role::Subject : Role::Resource});
        }
        Settings settings = more;
        settings.version = parseEngineVersion(engine).value_or(EngineVersion());
        std::vector<std::vector<Diagnostic>> parts(files.size());
        Checked checked{
            checkFiles(
                resources, files, settings, [&](size_t rank, auto& findings) { parts[rank] = findings; }, edited)
                .mends};
        for (const auto& part : parts) checked.findings.insert(checked.findings.end(), part.begin(), part.end());
        return checked;
    }

    // "3 script/bad-value, 5 ref/texture"
    std::string codes(std::string_view engine = "14") const {
        std::vector<std::string> found;
        for (const Diagnostic& each : check(engine).findings) {
            found.push_back(fmt::format("{} {}", each.place.line, each.code));
        }
        return join(found, ", ");
    }

    Diagnostic only(std::string_view engine = "14") const {
        INFO(codes(engine));
        const Checked outcome = check(engine);
        REQUIRE(outcome.findings.size() == 1);
        return outcome.findings.front();
    }

    // Mends until nothing is left to mend, and returns the text of the last file.
    std::string mend(std::string_view engine = "14") {
        for (Checked outcome = check(engine); !outcome.mends.empty(); outcome = check(engine)) {
            REQUIRE(++rounds_ < 6);
            for (const auto& [file, mends] : outcome.mends) {
                const std::string name = file.substr(folder_.path().size() + 1);
                folder_.write(name, applyMends(folder_.read(name), mends).text);
            }
        }
        return std::string(os::readFile(subjects_.back()).text());
    }

    Settings more;

private:
    testing::TempFolder folder_;
    std::vector<std::string> subjects_;
    int rounds_ = 0;
};

inline std::string inPass(std::string_view lines) {
    return fmt::format("material M\n{{\ntechnique\n{{\npass\n{{\n{}\n}}\n}}\n}}\n", lines);
}
inline std::string inUnit(std::string_view lines) { return inPass(fmt::format("texture_unit\n{{\n{}\n}}", lines)); }

}  // namespace ogrecook::check
