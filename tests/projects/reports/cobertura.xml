<?xml version="1.0"?>
<!DOCTYPE coverage SYSTEM "coverage-04.dtd">
<coverage><sources><source>C:\ci\src</source></sources><packages><package><classes>
<class filename="shop\shipping.py"><methods><method><lines><line number="2" hits="1"/></lines></method></methods>
<lines><line number="1" hits="1"/><line number="2" hits="1" branch="True"/><line number="10" hits="0"/></lines></class>
</classes></package></packages></coverage>
