#include "converters/jobs/convert_plan.h"

#include <map>
#include <set>

#include "converters/jobs/load_model.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/font/truetype.h"
#include "formats/ogre_xml/ogre_xml.h"

namespace ogrecook {
namespace {

// For planning only: the job that reads the file reports why it cannot.
Blob peekAt(const std::string& path) try { return os::readFile(path); } catch (const Error&) {
    return {};
}

bool isOgreBinaryName(std::string_view path) {
    return extensionOf(path) == ".mesh" || extensionOf(path) == ".skeleton";
}

bool isOgreXmlName(std::string_view path) {
    return extensionOf(path) == ".xml" && isOgreBinaryName(withoutExtension(path));
}

bool holdsSkeleton(const std::string& input) {
    if (isOgreXmlName(input)) return extensionOf(withoutExtension(input)) == ".skeleton";
    if (extensionOf(input) == ".xml") return ogreXmlKind(peekAt(input).bytes()) == OgreXmlKind::Skeleton;
    return extensionOf(input) == ".skeleton";
}

void addFolder(const std::string& folder, const std::string& output, std::vector<Conversion>& conversions) {
    // An output folder inside the input folder holds earlier results, not sources.
    const std::string results = joinPath(absolutePath(output), "x");
    const bool inPlace = output.empty() || results == joinPath(absolutePath(folder), "x");
    const std::string_view resultsFolder = std::string_view(results).substr(0, results.size() - 1);
    const bool inside = !inPlace && resultsFolder.starts_with(absolutePath(folder + '/'));
    const size_t before = conversions.size();
    for (const std::string& name : listFiles(folder)) {
        const std::string path = joinPath(folder, name);
        // Names that start with "._" are what macOS keeps beside a file on foreign disks.
        if (fileNameOf(name).starts_with("._") || !isModelInFolder(path)) continue;
        if (inside && absolutePath(path).starts_with(resultsFolder)) continue;
        const std::string_view below = folderOf(name);
        conversions.push_back({path, output.empty() || below.empty() ? output : joinPath(output, below) + '/'});
    }
    if (conversions.size() > before) return;
    conversions.push_back(
        {folder, output,
         Diagnostic{.code = "file/not-found", .place = {folder}, .message = "the folder holds no model"}});
}

void markClashes(std::vector<Conversion>& conversions, const ConvertOptions& options) {
    std::map<std::string, size_t> readers;
    for (size_t i = 0; i < conversions.size(); ++i) readers.emplace(absolutePath(conversions[i].input), i);
    std::map<std::string, size_t> writers;
    for (size_t i = 0; i < conversions.size(); ++i) {
        Conversion& each = conversions[i];
        if (each.clash) continue;
        const std::string output = convertOutputPath(each.input, each.output, options);
        const auto reader = readers.find(absolutePath(output));
        const auto [writer, first] = writers.emplace(absolutePath(output), i);
        if (first && (reader == readers.end() || reader->second == i)) continue;
        const std::string other = first ? "another input" : "also that of " + conversions[writer->second].input;
        each.clash = Diagnostic{.code = "output/clash",
                                .place = {each.input},
                                .message = fmt::format("its output, {}, is {}", output, other),
                                .hint = "convert it in a call of its own, with -o"};
    }
}

}  // namespace

bool isModelInFolder(const std::string& path) {
    if (isOgreBinaryName(path) || isOgreXmlName(path)) return true;
    if (extensionOf(path) == ".xml") return ogreXmlKind(peekAt(path).bytes()).has_value();
    return hasSourceExtension(path) && recogniseSource(path, peekAt(path).bytes());
}

std::string convertOutputPath(const std::string& input, const std::string& output, const ConvertOptions& options) {
    if (!output.empty() && !output.ends_with('/')) return output;
    const std::string stem = joinPath(output.empty() ? folderOf(input) : output, modelName(input));
    if (hasFontExtension(input)) return stem + ".fontdef";
    const bool staysBinary = options.engine || options.order || options.condition.asksForAnything();
    const std::string_view binary = holdsSkeleton(input) ? ".skeleton" : ".mesh";
    switch (options.to.value_or(isOgreBinaryName(input) && !staysBinary ? OutputKind::Xml : OutputKind::Binary)) {
        case OutputKind::Xml: return fmt::format("{}{}.xml", stem, binary);
        case OutputKind::Gltf: return stem + ".gltf";
        case OutputKind::Glb: return stem + ".glb";
        case OutputKind::Obj: return stem + ".obj";
        case OutputKind::Binary: break;
    }
    return fmt::format("{}{}", stem, binary);
}

std::vector<Conversion> planConversions(const std::vector<std::string>& inputs, std::string output,
                                        const ConvertOptions& options) {
    const bool many = inputs.size() > 1 || isFolder(inputs.front());
    if (!output.empty() && (many || !isOneFileOutput(output)) && !output.ends_with('/')) {
        if (!isFolder(output) && !extensionOf(output).empty()) {
            failUsage(fmt::format("several inputs cannot all become {}", output),
                      "give -o a folder, ending in a slash");
        }
        output += '/';
    }
    std::vector<Conversion> conversions;
    std::set<std::string> seen;
    for (const std::string& input : inputs) {
        if (isFolder(input)) {
            addFolder(input, output, conversions);
        } else {
            conversions.push_back({input, output});
        }
    }
    if (!many) return conversions;
    std::erase_if(conversions, [&](const Conversion& each) { return !seen.insert(absolutePath(each.input)).second; });
    markClashes(conversions, options);
    return conversions;
}

}  // namespace ogrecook
