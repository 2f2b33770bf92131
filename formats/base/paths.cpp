#include "formats/base/paths.h"

#include <algorithm>
#include <filesystem>

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

void collectFiles(const std::string& top, const std::string& below, std::vector<std::string>& files) {
    const std::string folder = joinPath(top, below);
    const FolderListing listing = listFolder(folder);
    if (listing.failure) fail("file/not-found", {folder}, "cannot list the folder: " + listing.failure.message());
    for (const std::string& name : listing.files) files.push_back(joinPath(below, name));
    for (const auto& [name, isLink] : listing.subfolders) {
        if (!isLink && !name.starts_with('.')) collectFiles(top, joinPath(below, name), files);
    }
}

}  // namespace

std::string_view folderOf(std::string_view path) {
    const size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : path.substr(0, std::max<size_t>(slash, 1));
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stemOf(std::string_view path) { return fileNameOf(withoutExtension(path)); }

std::string extensionOf(std::string_view path) { return toLower(path.substr(withoutExtension(path).size())); }

std::string_view withoutExtension(std::string_view path) {
    const size_t last = path.find_last_of("./");
    return last != std::string_view::npos && path[last] == '.' ? path.substr(0, last) : path;
}

std::string joinPath(std::string_view folder, std::string_view name) {
    if (folder.empty() || name.starts_with('/')) return std::string(name);
    std::string path(folder);
    if (!name.empty() && !folder.ends_with('/')) path += '/';
    return path.append(name);
}

std::string absolutePath(std::string_view path) {
    return std::filesystem::absolute(path.empty() ? "." : path).lexically_normal().generic_string();
}

bool isFile(const std::string& path) { return os::fileStatus(path).kind == os::FileKind::Regular; }

bool isFolder(const std::string& path) { return os::fileStatus(path).kind == os::FileKind::Folder; }

bool isOneFileOutput(const std::string& output) {
    return !output.empty() && !output.ends_with('/') && !isFolder(output);
}

FolderListing listFolder(const std::string& folder) {
    namespace fs = std::filesystem;
    FolderListing listing;
    std::error_code ignored;
    fs::directory_iterator entry(folder.empty() ? "." : folder, fs::directory_options::skip_permission_denied,
                                 listing.failure);
    for (; !listing.failure && entry != fs::directory_iterator(); entry.increment(listing.failure)) {
        const std::string_view name = fileNameOf(entry->path().native());
        if (entry->is_regular_file(ignored)) {
            if (!os::isTemporaryName(name)) listing.files.emplace_back(name);
        } else if (entry->is_directory(ignored)) {
            listing.subfolders.emplace_back(name, entry->is_symlink(ignored));
        }
    }
    std::ranges::sort(listing.files);
    std::ranges::sort(listing.subfolders);
    return listing;
}

std::vector<std::string> listFiles(const std::string& folder) {
    std::vector<std::string> files;
    collectFiles(folder, "", files);
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace ogrecook
