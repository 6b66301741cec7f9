export const fetchName = () => "real"; // expect: "real" → "" NoCoverage
