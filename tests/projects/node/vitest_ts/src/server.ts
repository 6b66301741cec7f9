export const fetchName = (): string => "real"; // expect: "real" → "" NoCoverage
