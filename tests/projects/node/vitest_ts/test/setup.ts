import { forSetUp } from "@/shop";

export default (project) => project.provide("state", forSetUp());
