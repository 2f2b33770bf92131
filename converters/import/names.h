#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace ogrecook {

// A name as printable UTF-8 on one line. The old formats name no encoding; nearly all were written in Windows-1252.
std::string readableName(std::string_view stored);

// A name that needs no quoting in a script and is a plain file name everywhere.
std::string plainName(std::string_view stored);

// "my%20map.png" as "my map.png": glTF and Collada refer to files by URI.
std::string withoutUriEscapes(std::string_view uri);

// Hands out each name once; a repeat gets a number.
class UniqueNames {
public:
    std::string claim(const std::string& wanted);

private:
    std::unordered_map<std::string, size_t> uses_;
};

}  // namespace ogrecook
