<?xml version="1.0"?>
<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">
<report name="shipping"><group name="all"><package name="shop">
<sourcefile name="Shipping.java"><line nr="9" mi="0" ci="2"/><line nr="10" mi="2" ci="6"/><line nr="17" mi="5" ci="0"/><counter type="LINE" missed="1" covered="2"/></sourcefile>
<sourcefile name="Totals.java"><line nr="1"/><counter type="LINE" missed="3" covered="1"/></sourcefile>
</package></group></report>
