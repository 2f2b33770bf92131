#pragma once

// Every call to the operating system that the standard library lacks, so that a port has one place to go.
// Paths are UTF-8 strings throughout the project.

#include <optional>
#include <string>

#include "formats/base/bytes.h"

namespace ogrecook::os {

// Reads a small file and maps a large one; either way the bytes are aligned to at least 16.
Blob readFile(const std::string& path);
void releaseMappedPages(ByteSpan bytes);

enum class FileKind { Missing, Regular, Folder, Other };

struct FileStatus {
    FileKind kind = FileKind::Missing;
    uint64_t size = 0;
    int64_t modifiedNanoseconds = 0;
    int64_t changedNanoseconds = 0;  // moves on any change, even where the modification time is put back
};

// Follows symbolic links.
FileStatus fileStatus(const std::string& path);

// A file that takes its name only in publish(). Until then its bytes go to a hidden sibling, which is removed on
// destruction and on an interrupt. Missing folders are created. Failures throw, as the environment's fault.
class PendingFile : public ByteSink {
public:
    explicit PendingFile(std::string path);
    ~PendingFile() override;
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::string& path() const { return path_; }
    void append(ByteSpan bytes) override;
    void overwrite(uint64_t offset, ByteSpan bytes) override;
    // Ends the writing and frees the descriptor.
    void close();
    // Whether the file at path() already holds these bytes. Call after close().
    bool matchesExisting() const;
    void publish();

private:
    [[noreturn]] void failWriting() const;

    std::string path_;
    std::string target_;     // path_, with a symbolic link followed
    std::string temporary_;  // empty for a device, which is written directly
    int descriptor_ = -1;
    uint64_t size_ = 0;
    size_t slot_ = 0;
};

// Whether a file name is that of a PendingFile's hidden sibling, which only a killed process leaves behind.
bool isTemporaryName(std::string_view fileName);

// Makes Ctrl-C, a closed pipe and a mapped file that shrinks end the program without leaving temporary files, and a
// file size limit a write error. For main().
void handleSignals();

// Has the heap grow and shrink in large steps, as suits a short-lived program. For main().
void tuneHeap();

// Asks for large pages under a block of memory that is about to be filled.
void preferHugePages(void* block, size_t size);

enum class Stream { Output, Error };
bool isTerminal(Stream stream);

// A library that is opened when needed and never closed.
class SharedLibrary {
public:
    // Tries the names in turn. If none opens, throws as the environment's fault, naming `package` to install.
    SharedLibrary(std::initializer_list<const char*> names, std::string_view package);

    // function<decltype(aiImportFile)>("aiImportFile"). Throws if it is absent.
    template <class Function>
    Function* function(const char* name) const {
        return reinterpret_cast<Function*>(address(name));
    }

private:
    void* address(const char* name) const;

    void* handle_ = nullptr;
    std::string name_;
};

// Converts text between two encodings named as in iconv. Empty if either is unknown or the text does not fit them.
std::optional<std::string> recode(std::string_view text, const std::string& from, const std::string& to = "UTF-8");

}  // namespace ogrecook::os
