#pragma once

// Paths as plain strings with forward slashes, which keeps <filesystem> out of the headers.

#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace ogrecook {

// "a/b/C.Mesh.XML" has the folder "a/b", the file name "C.Mesh.XML", the stem "C.Mesh" and the extension ".xml".
std::string_view folderOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);
std::string_view stemOf(std::string_view path);
std::string extensionOf(std::string_view path);
std::string_view withoutExtension(std::string_view path);

// An empty folder is the current one; an absolute name stays as it is.
std::string joinPath(std::string_view folder, std::string_view name);
// Absolute, without "." and "..", for telling whether two paths are one. Links are not followed.
std::string absolutePath(std::string_view path);

bool isFile(const std::string& path);
bool isFolder(const std::string& path);
// Whether an output that a user gave is one file, and not a folder or left to the default.
bool isOneFileOutput(const std::string& output);

// The names in one folder, sorted, without our own temporary files.
struct FolderListing {
    std::vector<std::string> files;
    std::vector<std::pair<std::string, bool>> subfolders;  // and whether each is a link
    std::error_code failure;
};
FolderListing listFolder(const std::string& folder);

// The files at and below a folder, relative to it and sorted. Hidden folders and links to folders are not entered.
std::vector<std::string> listFiles(const std::string& folder);

}  // namespace ogrecook
