#pragma once

#include "core/base/tr.h"

#include <QString>

#include <exception>
#include <expected>
#include <stop_token>
#include <type_traits>

namespace mutalens {

/// An expected failure, worded for the user: the cause, then the next step.
/// Inside core it is thrown; use cases hand it to the front ends as a Result.
struct Error {
    enum class Kind { BadInput, TestsCannotRun, Interrupted };

    Kind kind = Kind::BadInput;
    QString message;
};

template <typename T>
using Result = std::expected<T, Error>;

[[noreturn]] inline void failInput(const QString& message)
{
    throw Error{Error::Kind::BadInput, message};
}

[[noreturn]] inline void failTests(const QString& message)
{
    throw Error{Error::Kind::TestsCannotRun, message};
}

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Error{Error::Kind::Interrupted, Tr::tr("Cancelled.")};
}

template <typename Work>
Result<std::invoke_result_t<Work>> attempt(const Work& work)
{
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Error& error) {
        return std::unexpected(error);
    } catch (const std::exception& problem) {
        return std::unexpected(Error{Error::Kind::TestsCannotRun, QString::fromUtf8(problem.what())});
    }
}

template <typename T>
T orThrow(Result<T> result)
{
    if (!result)
        throw result.error();
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace mutalens
