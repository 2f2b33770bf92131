#pragma once

// Called by the name of one of OGRE's own tools, the program takes that tool's command line.

#include <functional>
#include <map>

#include "converters/jobs/convert.h"

namespace ogrecook {

struct StandInCall {
    std::map<std::string, std::string, std::less<>> flags;  // each with its value, if it takes one
    std::string source;
    std::string destination;  // empty where none is given

    bool has(std::string_view flag) const { return flags.contains(flag); }
    // Hands a flag's value, if it is there, to `take`, and names the flag in the usage error that it throws.
    void read(std::string_view flag, const std::function<void(std::string_view)>& take) const;
    template <class T>
    T value(std::string_view flag, T fallback) const {
        read(flag, [&](std::string_view text) { parseOptionValue(text, fallback); });
        return fallback;
    }
};

struct StandIn {
    struct Flag {
        std::string_view name;
        std::string_view valueName;  // empty where it takes none
        std::string_view help;
    };

    std::string_view name;
    std::string_view summary;
    std::vector<Flag> flags;  // besides those that the tools have in common
    // Sets the options, and the destination if there is none.
    void (*translate)(StandInCall& call, ConvertOptions& options);
};

StandIn xmlConverterStandIn();
StandIn meshUpgraderStandIn();

// The exit status, if the program's name is that of a stand-in.
std::optional<int> runStandIn(int argumentCount, const char* const* arguments);

}  // namespace ogrecook
