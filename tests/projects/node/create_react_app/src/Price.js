import "./Price.css";

export default function Price({ cents }) {
  return <b>{cents > 0 ? cents / 100 : null}</b>; // expect: / → * Killed; > → >= Survived
}
