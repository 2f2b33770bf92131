# Writes OUTPUT, a C++ file in which SYMBOL() returns the bytes of INPUT.
file(READ "${INPUT}" digits HEX)
file(SIZE "${INPUT}" size)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
file(WRITE "${OUTPUT}" "#include <string_view>
namespace ogrecook {
std::string_view ${SYMBOL}() { return {\"${escaped}\", ${size}}; }
}
")
