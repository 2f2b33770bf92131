#include "formats/base/outputs.h"

#include <algorithm>

#include "formats/base/hash.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/witness.h"

namespace ogrecook {
namespace {

std::string stamped(std::string_view text, std::string_view commentStart) {
    return fmt::format("{} Written by ogrecook, which will not replace this file once it is edited. {:016x}\n{}",
                       commentStart, hash64(asBytes(text)), text);
}

bool isUnedited(std::string text, std::string_view commentStart) {
    std::erase(text, '\r');  // version control may have changed the line ends
    return text == stamped(std::string_view(text).substr(text.find('\n') + 1), commentStart);
}

}  // namespace

Outputs::Outputs() = default;
Outputs::~Outputs() = default;

os::PendingFile& Outputs::add(const std::string& path, IfExists ifExists) {
    auto file = std::make_unique<os::PendingFile>(path);
    const std::lock_guard lock(mutex_);
    return *pending_.emplace_back(Entry{std::move(file), ifExists}).file;
}

ByteSink& Outputs::open(const std::string& path, IfExists ifExists) { return add(path, ifExists); }

void Outputs::write(const std::string& path, ByteSpan bytes, IfExists ifExists) {
    os::PendingFile& file = add(path, ifExists);
    file.append(bytes);
    file.close();
}

void Outputs::writeEditable(const std::string& path, std::string_view text, Diagnostics& diagnostics,
                            std::string_view commentStart) {
    if (isFile(path) && !isUnedited(std::string(os::readFile(path).text()), commentStart)) {
        diagnostics.warning("output/kept", {path}, "left as it is, since a person wrote or edited it",
                            "delete it to have it written anew");
        return;
    }
    write(path, asBytes(stamped(text, commentStart)));
}

std::vector<std::string> Outputs::pendingPaths() const {
    std::vector<std::string> paths;
    paths.reserve(pending_.size());
    for (const Entry& entry : pending_) paths.push_back(entry.file->path());
    return paths;
}

void Outputs::refuseToReplace(const std::string& path) {
    for (Entry& entry : pending_) {
        if (entry.file->path() == path) entry.ifExists = IfExists::Refuse;
    }
}

void Outputs::publish() {
    // Everything that is likely to fail comes before the first rename.
    std::vector<os::PendingFile*> changed;
    for (const auto& [file, ifExists] : pending_) {
        file->close();
        if (file->matchesExisting()) continue;
        if (ifExists == IfExists::Refuse && isFile(file->path())) {
            fail("output/exists", {file->path()}, "the file is already there, with other content",
                 "name another output with -o, or replace it with --force");
        }
        changed.push_back(file.get());
    }
    for (os::PendingFile* file : changed) file->publish();
    for (const Entry& entry : pending_) published_.push_back(entry.file->path());
    for (const std::string& path : published_) Witness::tell(&Witness::written, path);
    std::sort(published_.begin(), published_.end());
    discard();
}

void Outputs::discard() { pending_.clear(); }

}  // namespace ogrecook
