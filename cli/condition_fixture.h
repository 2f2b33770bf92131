// For the tests that have real OGRE judge conditioning.
#pragma once

#include "formats/base/os.h"
#include "formats/base/text.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {

struct ConditionFolder : testing::TempFolder {
    testing::ProcessResult attempt(const std::string& program, const std::string& words) const {
        std::vector<std::string> command{program};
        for (const std::string_view word : splitWords(words)) command.emplace_back(word);
        return testing::runProgram(command, path());
    }
    std::string run(const std::string& program, const std::string& words) const {
        const testing::ProcessResult result = attempt(program, words);
        REQUIRE_MESSAGE(result.status == 0, program, " ", words, "\n", result.out, result.err);
        return result.out;
    }
    std::string ours(const std::string& words) const { return run(testing::programPath(), words); }
    std::string judge(const std::string& words) const { return run(testing::corpusPath("../judge/ogre-judge"), words); }

    void take(const std::string& file, std::string_view name) const { write(name, os::readFile(file).bytes()); }
    void takeSamples(std::initializer_list<std::string> names) const {
        for (const std::string& name : names) take(testing::corpusPath("ogre/Samples/Media/models/" + name), name);
    }
    Mesh mesh(std::string_view name) const {
        Diagnostics ignored;
        return readMesh(Blob::from(read(name)), name, ignored).mesh;
    }
    std::vector<Vec3> judgedPose(const std::string& words) const {
        const std::string text = judge("pose " + words);
        const std::vector<std::string_view> numbers = splitWords(text);
        std::vector<Vec3> corners(numbers.size() / 3);
        for (size_t i = 0; i < numbers.size(); ++i) corners[i / 3][i % 3] = parseNumber<float>(numbers[i]).value();
        return corners;
    }
    void draw(const std::string& name, const std::string& options = {}) const {
        const testing::ProcessResult cooked =
            testing::runOgrecook({"cook", name + ".mesh", "-o", name + ".pack", "--allow-missing", "-I",
                                  testing::corpusPath("ogre/Samples/Media")},
                                 path());
        REQUIRE_MESSAGE(cooked.status == 0, cooked.err);
        ours(fmt::format("render {0}.pack -o {0}.png --size 192x192 {1}", name, options));
    }
};

}  // namespace ogrecook
