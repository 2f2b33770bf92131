#include "cli/depfile.h"

#include "formats/archive/resources.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/base/witness.h"

namespace ogrecook {
namespace {

// Stands in for a path that Make would take for syntax. No such file exists, so the command always runs again.
constexpr std::string_view kUnspeakablePath = "ogrecook-path-that-a-depfile-cannot-hold";

std::string escapedForMake(std::string_view path) {
    if (path.find_first_of("\n\r\t;=|%\\") != std::string_view::npos) return std::string(kUnspeakablePath);
    std::string escaped;
    for (const char c : path) {
        if (c == ' ' || c == '#' || c == ':') escaped += '\\';
        escaped.append(c == '$' ? 2 : 1, c);
    }
    return escaped;
}

// A folder's time changes when a file is added to it, which is how a new file that shadows another is noticed.
std::set<std::string> pathsSearchedFor(const std::set<std::string>& questions) {
    const SharedLocations locations;
    for (const std::string& question : questions) Resources::answerAgain(question);
    std::set<std::string> paths;
    for (const auto& [path, digest] : locations.evidence()) paths.insert(path);
    return paths;
}

// One spelling for each file or folder, with or without a slash at its end.
std::string identityOfPath(std::string_view path) { return joinPath(absolutePath(path), "."); }

std::string makeRule(const std::vector<std::string>& targets, const std::vector<std::string>& sources) {
    std::string rule = join(targets, " ") + ':';
    for (const std::string& source : sources) rule += " \\\n  " + source;
    rule += '\n';
    // Rules of their own keep Make from stopping at a source that has since been deleted.
    for (const std::string& source : sources) rule += source + ":\n";
    return rule;
}

}  // namespace

Fault runWithDepfile(const std::string& path, const std::string& output, const std::function<Fault()>& command) {
    // `build` and `verify` change the current folder.
    const std::string startFolder = absolutePath("");
    const std::string depfile = absolutePath(path);
    Witness witness;
    if (const Fault fault = command(); fault != Fault::None) return fault;
    const bool hasMoved = absolutePath("") != startFolder;
    const auto spelt = [&](const std::string& each) { return escapedForMake(hasMoved ? absolutePath(each) : each); };

    std::vector<std::string> targets;
    // Our own writing changes these, so depending on them would never settle.
    std::set<std::string> touched{identityOfPath(folderOf(depfile))};
    for (const std::string& file : witness.written) {
        if (!hasMoved && (file == output || !witness.written.contains(output))) targets.push_back(spelt(file));
        touched.insert({identityOfPath(file), identityOfPath(folderOf(file))});
    }
    if (targets.empty()) targets.push_back(escapedForMake(withoutExtension(path)));

    std::set<std::string> seen = pathsSearchedFor(witness.questions);
    seen.merge(witness.read);
    std::vector<std::string> sources;
    for (const std::string& source : seen) {
        const bool exists = os::fileStatus(source).kind != os::FileKind::Missing;
        if (exists && touched.insert(identityOfPath(source)).second) sources.push_back(spelt(source));
    }
    Outputs outputs;
    outputs.write(depfile, asBytes(makeRule(targets, sources)));
    outputs.publish();
    return Fault::None;
}

}  // namespace ogrecook
