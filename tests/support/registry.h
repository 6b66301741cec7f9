#pragma once

#include <QTest>

namespace mutalens::testing {

bool registerTest(const QMetaObject& type, std::unique_ptr<QObject> (*make)());

/// Makes a class known to the test program. Assign the result to a constant in the class's file.
template <typename Test>
bool registerTest()
{
    return registerTest(Test::staticMetaObject, [] { return std::unique_ptr<QObject>(std::make_unique<Test>()); });
}

} // namespace mutalens::testing
