#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace wildfire::cli {

/// Parameters of the ANSI graphics sequence, such as "1;31".
using Style = std::string_view;

inline constexpr Style kBold = "1";
inline constexpr Style kFaint = "2";

/// Results go to standard output, and everything else to standard error.
class Console {
public:
    Console();
    ~Console() { clearStatus(); }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    /// Writes to standard output at once, or throws WriteFailed; a broken pipe discards `text`. It
    /// escapes every control character except line breaks and styles; pass names through
    /// escapeUnprintable() to escape those too.
    void print(std::string_view text);

    /// For print(): `text` in `style`, or unchanged if colour is disabled.
    std::string styled(Style style, std::string_view text) const;

    /// The width of standard output, if it is a terminal.
    std::optional<int> width() const;

    /// Each writes one line, whatever the message holds.
    void note(std::string_view message);
    void warn(std::string_view message);
    void error(std::string_view message);

    /// Shows a line of ASCII on a terminal until anything else is written. Elsewhere it is dropped.
    void showStatus(std::string_view text);

private:
    void report(Style style, std::string_view label, std::string_view message);
    void clearStatus();

    bool isOutputColoured_;
    bool isErrorColoured_;
    bool showsStatus_;
    bool isStatusShown_ = false;
};

} // namespace wildfire::cli
