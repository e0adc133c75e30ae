const pattern = /[{"]/;
const text = `
function phantom() {
${items.map((item) => `}`)}
`;
/*
class Ghost {}
*/
export async function load(
  id,
  options = {},
) {
  if (id) {
    return 1;
  }
}

export const pick = ({
  name,
}) => name;

class Shape {
  @bound
  draw() {}
}

it("draws", () => {
});
