#include "converters/jobs/diff_files.h"

#include "converters/jobs/input.h"
#include "converters/jobs/load_model.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

struct FileContent {
    std::string_view kind;
    Content content;
};

// Both imports get one name, or each would name its materials after its own file.
FileContent readContent(Job& job, const std::string& path, std::string_view importName) {
    if (path.empty()) return {};
    Input input(job, path, {});
    if (pack::looksLikePack(input.contents.bytes()) || extensionOf(input.file) == ".pack") {
        return {"pack", contentOf(pack::Pack(input.contents, input.file))};
    }
    const Model model = loadModel(input.contents, input.file, importName, {}, input.resources, job).model;
    return {model.mesh ? "mesh" : "skeleton", contentOf(model)};
}

}  // namespace

std::vector<Difference> diffFiles(Job& job, const std::string& first, const std::string& second,
                                  const DiffTolerance& tolerance) {
    std::array<FileContent, 2> files;
    std::array<Job, 2> readers;
    const std::string_view importName = modelName(second.empty() ? first : second);
    parallelFor(2, [&](size_t i) { files[i] = readContent(readers[i], i == 0 ? first : second, importName); });
    for (const Job& reader : readers) job.diagnostics.append(reader.diagnostics);
    if (files[0].kind != files[1].kind && !first.empty() && !second.empty()) {
        return {{"type", fmt::format("{} -> {}", files[0].kind, files[1].kind)}};
    }
    return compareContent(files[0].content, files[1].content, tolerance);
}

}  // namespace ogrecook
