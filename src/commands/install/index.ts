export { COPY_FOLDER } from './copy.js';
export { examine } from './doctor.js';
export { applyEdit } from './edit.js';
export { INSTALL_TARGETS, planInstall } from './install.js';
export { withRegion } from './region.js';
